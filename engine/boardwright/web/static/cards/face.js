// Draws a card from the data of display/faces.py. The table and the print page both use it.

/**
 * @typedef {{text?: string, picture?: string, tint?: boolean}} Icon
 * @typedef {{text: string, icon: Icon | null, colour: string | null, ink: string | null,
 *   shape?: [number, number][]}} Part
 * @typedef {[string, boolean] | null} Test A flag of the item, and the value that it must have.
 * @typedef {{name: string, label: string, text: string, parts: Part[], is_plain: boolean,
 *   area: string, shown_if: Test}} Mark
 * @typedef {{lead: string, text: string, shown_if: Test}} Line
 * @typedef {{id: string | null, kind: string, title: string, colour: string | null,
 *   ink: string | null, icon: Icon | null, picture: string | null, fields: Mark[], text: Line[],
 *   summary: string, is_back?: boolean}} Face
 */

const ROOMY_TEXT = 130; // characters that fit at full size, beside a picture
const SMALLEST_TEXT = 0.6;
const LARGEST_TEXT = 1.2;
const FEW_VALUES = 4;

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

/**
 * @param {HTMLElement} node
 * @param {string} name
 * @param {{colour: string | null, ink: string | null}} look
 */
function paint(node, name, { colour, ink }) {
  if (colour && ink) {
    node.style.setProperty(`--${name}`, colour);
    node.style.setProperty(`--${name}-ink`, ink);
    node.classList.add("is-coloured");
  }
  return node;
}

/** @param {string} source @param {string} className */
function image(source, className) {
  const node = document.createElement("img");
  Object.assign(node, { className, src: source, alt: "", draggable: false });
  return node;
}

/**
 * An icon, 1em square. One that is tinted takes the colour of the text around it.
 * @param {Icon} icon
 * @param {string} pictures The start of a picture's URL.
 * @returns {HTMLElement}
 */
export function iconNode(icon, pictures) {
  if (!icon.picture) return element("span", "icon icon-text", icon.text ?? "");
  const source = pictures + icon.picture;
  if (!icon.tint) return image(source, "icon");
  const node = element("span", "icon icon-tinted");
  node.style.setProperty("mask-image", `url("${new URL(source, document.baseURI)}")`);
  return node;
}

/**
 * Steps drawn as squares, round a dot where they start.
 * @param {[number, number][]} steps
 */
function shapeNode(steps) {
  const node = element("span", "mark-shape");
  const [left, top] = [Math.min(0, ...steps.map(([x]) => x)), Math.max(0, ...steps.map(([, y]) => y))];
  for (const [at, [x, y]] of [...steps, [0, 0]].entries()) {
    const square = element("span", at < steps.length ? "shape-square" : "shape-start");
    square.style.setProperty("grid-area", `${top - y + 1} / ${x - left + 1}`);
    node.append(square);
  }
  return node;
}

/**
 * One printed value.
 * @param {Mark} mark
 * @param {string} pictures
 * @param {boolean} [labelled] Whether its field's name comes first, where no icon says it.
 */
export function markNode(mark, pictures, labelled = true) {
  const node = element("span", "mark");
  node.title = mark.text;
  if (labelled && mark.is_plain) node.append(element("span", "mark-label", mark.label));
  for (const part of mark.parts) {
    const chip = element("span", "mark-part", part.text);
    if (part.shape) chip.append(shapeNode(part.shape));
    if (part.icon) chip.append(iconNode(part.icon, pictures));
    node.append(part.icon?.picture && !part.icon.tint ? chip : paint(chip, "part", part));
  }
  return node;
}

/**
 * A card as wide as its parent. Its `summary` is for the caller to give to screen readers.
 * @param {Face} face
 * @param {string} pictures
 * @returns {HTMLElement}
 */
export function cardFace(face, pictures) {
  /** @param {string} area @param {boolean} labelled */
  const marks = (area, labelled) => {
    const own = face.fields.filter((mark) => mark.area === area);
    const nodes = own.map((mark) => markNode(mark, pictures, labelled));
    return own.length ? [element("div", `card-${area}`, ...nodes)] : [];
  };
  const art = element("div", "card-art");
  if (face.picture) art.append(image(pictures + face.picture, "card-picture"));
  else if (face.icon) art.append(element("span", "card-emblem", iconNode(face.icon, pictures)));
  else if (face.is_back || !(face.text.length || face.fields.length)) art.append(emblem(face));
  const hasArt = art.hasChildNodes();
  art.append(...marks("side", false));

  const lines = face.text.map(({ lead, text }) =>
    element("p", "", ...(lead ? [element("b", "", `${lead}: `)] : []), text),
  );
  const length = lines.reduce((sum, line) => sum + (line.textContent ?? "").length + 20, 0);
  const room = hasArt ? ROOMY_TEXT : 2.2 * ROOMY_TEXT - 25 * face.fields.length;
  const text = element("div", "card-text", ...lines);
  const fit = Math.sqrt(Math.max(room, ROOMY_TEXT) / Math.max(length, 1));
  text.style.setProperty("--fit", String(Math.max(SMALLEST_TEXT, Math.min(hasArt ? 1 : LARGEST_TEXT, fit))));

  const title = element("div", "card-title", face.title);
  if (face.picture && face.icon?.text) title.prepend(element("span", "card-badge", face.icon.text));
  title.classList.toggle("is-long", face.title.length > 22);
  const head = element("div", "card-head", ...marks("left", false), ...marks("right", false));
  const foot = marks("foot", true);
  const rules = [...marks("heading", false), ...(lines.length ? [text] : [])];
  const body = element("div", "card-body", title, ...(head.hasChildNodes() ? [head] : []));
  body.append(...(art.hasChildNodes() ? [art] : []));
  body.append(...(hasArt ? [...rules, ...foot] : [...foot, ...rules]));

  const card = paint(element("div", "card-face", body), "card", face);
  card.classList.toggle("is-back", Boolean(face.is_back));
  card.classList.toggle("has-art", hasArt);
  card.classList.toggle("is-sparse", !hasArt && !lines.length && face.fields.length <= FEW_VALUES);
  card.classList.toggle("has-picture", Boolean(face.picture));
  card.setAttribute("aria-hidden", "true");
  return card;
}

/**
 * What fills a card that has nothing but a name: its number if it has one, as playing cards do.
 * @param {Face} face
 */
function emblem(face) {
  const words = face.title.match(/\b\d{1,2}$/u)?.[0] ?? [...face.title][0] ?? "";
  return element("span", "card-emblem", face.is_back ? "" : words);
}
