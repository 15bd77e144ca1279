// Sorts a table by a column when its heading is pressed. Cells with no figure always go last.
for (const table of document.querySelectorAll("table.sortable")) {
  const headings = [...table.tHead.rows[0].cells];
  const body = table.tBodies[0];
  headings.forEach((heading, column) => {
    heading.querySelector("button").addEventListener("click", () => {
      const isText = heading.classList.contains("text");
      const now = heading.getAttribute("aria-sort");
      const ascending = now ? now === "descending" : isText;
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
      const keyed = [...body.rows].map((row) => {
        const cell = row.cells[column];
        return { row, key: isText ? cell.textContent : parseFloat(cell.dataset.value) };
      });
      keyed.sort((a, b) => {
        const missing = Number.isNaN(a.key) - Number.isNaN(b.key);
        const order = isText ? a.key.localeCompare(b.key) : a.key - b.key || 0;
        return missing || (ascending ? order : -order);
      });
      keyed.forEach(({ row }) => body.append(row));
    });
  });
}
