// Starts `boardwright lsp`. The server does the rest, and decides which files are its own.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { commands, type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient, RevealOutputChannelOn } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

function findCommand(): string {
  const inVenv = process.platform === "win32" ? "Scripts/boardwright.exe" : "bin/boardwright";
  const local = (workspace.workspaceFolders ?? []).map((f) => join(f.uri.fsPath, ".venv", inVenv));
  const chosen = workspace.getConfiguration("boardwright").get<string>("path");
  return chosen || local.find((path) => existsSync(path)) || "boardwright";
}

async function restart(): Promise<void> {
  await deactivate();
  const command = findCommand();
  client = new LanguageClient(
    "boardwright",
    "Boardwright",
    { command, args: ["lsp"] },
    {
      documentSelector: [{ scheme: "file", pattern: "**/*.{yaml,yml,csv,tsv,tab}" }],
      initializationOptions: {
        thorough: workspace.getConfiguration("boardwright").get<boolean>("thorough"),
      },
      revealOutputChannelOn: RevealOutputChannelOn.Never,
    },
  );
  try {
    await client.start();
  } catch {
    const message = `Cannot run "${command} lsp". Install Boardwright, or say where it is.`;
    void window.showErrorMessage(message, "Set the path").then((choice) => {
      if (choice) void commands.executeCommand("workbench.action.openSettings", "boardwright.path");
    });
  }
}

export async function activate(context: ExtensionContext): Promise<void> {
  context.subscriptions.push(
    commands.registerCommand("boardwright.restart", restart),
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("boardwright")) await restart();
    }),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.dispose();
  client = undefined;
}
