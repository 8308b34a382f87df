// What the two kinds of board have in common.

/** @import { Spot, Target, View } from '../messages.js' */
/** @import { Box } from './camera.js' */
/** @import { Point } from './pieces.js' */

/**
 * @typedef {object} DrawOptions
 * @property {boolean} [isPlayable] Whether the legal moves are shown, and can be chosen.
 * @property {number} [numbersAfter] Stones played after this move show their numbers,
 * @property {number} [firstNumber] less this.
 * @property {number} [near] The player who sits at the bottom, where that matters.
 */

/**
 * @typedef {object} Painter
 * @property {SVGGElement} element
 * @property {SVGGElement} overlay A layer above the pieces, for the caller to fill.
 * @property {Box | null} bounds
 * @property {boolean} pans Whether the board is too large to be always seen whole.
 * @property {(box: Box, pixel: number) => Box} frame Prepares a part, and gives its `viewBox`.
 * @property {() => Point} rulerPixels The width of the left ruler and the height of the lower.
 * @property {(view: View, options: DrawOptions) => void} draw
 * @property {() => Promise<void>} animate
 * @property {(spot: Spot) => Point} locate Where a spot is for the camera.
 * @property {(spot: Spot) => Point} centre Where it is in the drawing.
 * @property {(spot: Spot) => Point} labelAt Where its value goes in the drawing.
 * @property {(point: Point) => Spot | null} spotAt The reverse of `locate`.
 * @property {(spot: Spot, right: number, up: number) => Spot} step
 * @property {() => Spot} home Where the keyboard's cursor starts.
 * @property {(spot: Spot) => Target & {isLegal: boolean} | null} aim The move that a click means.
 * @property {(spot: Spot) => string} describe
 * @property {(player: number) => SVGElement} ghost
 */

export {};
