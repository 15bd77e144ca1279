// The shape of what `boardwright.web.scene` sends. A *key* names an entry of the kit's `looks` or
// `faces`. A *thing* names what can be clicked: a card, a pile or a spot of a board.

/**
 * @typedef {import("../cards/face.js").Icon} Icon
 *
 * @typedef {object} Look
 * @property {string} label
 * @property {string} [colour]
 * @property {string} [ink] Readable on `colour`.
 * @property {Icon} [icon]
 * @property {string} [picture]
 * @property {{field: string, steps: number[][]}} [shape] What is printed on an item as steps.
 * @property {number} [index] A word's place in its enum.
 * @property {"deck" | "stack" | "spread"} [lies] How a zone's cards lie.
 * @property {boolean} [idle] Whether a zone's cards are of a kind that is never picked.
 *
 * @typedef {import("../cards/face.js").Face} Face
 *
 * @typedef {object} Spot A place on a board. `x` and `y` are its middle.
 * @property {string} key
 * @property {"square" | "hex" | "slot" | "edge" | "corner" | "head" | "tile" | "route"} shape
 * @property {number} x
 * @property {number} y
 * @property {number} w
 * @property {number} h
 * @property {number} [angle]
 * @property {boolean} [dark]
 * @property {string} [caption]
 * @property {string} [band] What its row belongs to.
 *
 * @typedef {object} Board
 * @property {string} kind
 * @property {"square" | "hex" | "slot" | "map" | "flow"} shape
 * @property {Spot[]} spots
 * @property {string} [own] What each seat's own copy is called.
 * @property {"plain" | "chequered" | "lines"} [style]
 * @property {{x: number, y: number, text: string, upright?: boolean}[]} [labels]
 * @property {number[][]} [links] Each is x, y, x, y.
 * @property {{line: number[], look: string}[]} [sides] Coloured stretches of the rim.
 * @property {number[][]} [axes] Where one step along each axis leads.
 * @property {number[]} [turned] The seats that sit at the far side.
 * @property {string[]} [drawn] The fields that the links say already.
 * @property {boolean} [grows] Whether only the cells in use are drawn.
 *
 * @typedef {object} KitData
 * @property {string} name
 * @property {{key: string, name: string, neutral: boolean}[]} seats
 * @property {Record<string, Look>} looks
 * @property {Record<string, Face>} faces
 * @property {Board[]} boards
 * @property {{kind: string, faces: string[]}[]} reference Printed matter that is not on the table.
 * @property {{table: string[], player: string[]}} order
 * @property {boolean} details Whether the log starts by telling every change.
 *
 * @typedef {object} Value One of these is given, or none for a flag that is set.
 * @property {number} [count]
 * @property {number} [seat]
 * @property {string} [look]
 * @property {string} [back]
 * @property {string} [text]
 *
 * @typedef {Value & {of: string, keys?: string[], role?: "pawn" | "flag" | "turns"}} Mark
 *   A value of the variable `of`, under the `keys` of a `per`.
 *
 * @typedef {{marks?: Mark[], piles?: Pile[]}} Lying
 *
 * @typedef {{label: string, values: Value[]}} Clue
 *   The values that a field may still have.
 *
 * @typedef {Lying & {thing: string, face?: string, back?: string, count?: number, clues?: Clue[]}} Card
 *
 * @typedef {{thing: string, of: string, keys?: string[], cards: Card[]}} Pile From the bottom.
 *
 * @typedef {{counters: {of: string, marks: Mark[]}[], piles: Pile[]}} Area
 *
 * @typedef {object} Pick
 * @property {string} name What to send.
 * @property {string} verb
 * @property {string} text What is picked, if anything is.
 * @property {string[]} [things] Clicking any of these picks it.
 * @property {Value} [value]
 * @property {{look: string, turns: number}} [turned] A tile as it would lie.
 * @property {string[]} [covers] The cells that a shape would be laid on.
 * @property {string} [lands] Where a piece with only one move would go.
 * @property {boolean} [declines]
 *
 * @typedef {object} Question
 * @property {string} text
 * @property {number} count
 * @property {Pick[]} picks
 * @property {string} [context]
 * @property {string} [about] The card that it is about.
 * @property {string[]} [held] What has been picked on the way here.
 * @property {boolean} [partial] Whether this is a later part of one choice.
 *
 * @typedef {{label: string, points: (number | null)[]}} ScoreRow
 * @typedef {{rows: ScoreRow[], totals: string[], tiebreaks?: ScoreRow[], winners?: number[],
 *   verdict?: Word[]}} Sheet
 *
 * @typedef {object} Scene
 * @property {number | null} seat Whose place is nearest.
 * @property {{phase: string, decider: number | null, over: boolean}} status
 * @property {Area} table
 * @property {Area[]} players
 * @property {Record<string, Lying>} spots
 * @property {Record<string, string[]>} shown The cells in use, of each table that grows.
 * @property {(Value & {label: string})[]} rolls Picks and rolls that a rule still needs.
 * @property {Question | null} question
 * @property {Sheet | null} scores
 *
 * @typedef {string | {seat: number} | {look: string, thing?: string}} Word
 *
 * @typedef {object} Line
 * @property {"phase" | "turn" | "pick" | "log" | "move" | "detail"} kind
 * @property {Word[]} words
 * @property {Word[]} [way] Where a move leads.
 * @property {number} [seat]
 * @property {boolean} [follows]
 * @property {boolean} [beside] A pick made at the same time as the one before it.
 * @property {{file: string, line: number}} [rule]
 *
 * @typedef {object} Status
 * @property {(string | null)[]} [names]
 * @property {(string | null)[]} [roles]
 * @property {boolean} [thinking]
 * @property {boolean} [canUndo]
 * @property {boolean} [isSending] Whether a pick is still on its way.
 *
 * @typedef {object} Actions
 * @property {(names: string[]) => void} [pick]
 * @property {() => void} [undo]
 * @property {() => void} [hint]
 * @property {(thing: string) => void} [why]
 * @property {(rule: {file: string, line: number}) => void} [rule]
 */

export {};
