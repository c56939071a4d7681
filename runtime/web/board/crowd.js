// Where pieces stand that share a cell.

import { SIZE } from "./layout.js";

/** @typedef {Point & { scale: number }} Stance How far a piece is from the middle of its cell, and how large. */

/** @type {Stance} */
export const ALONE = { x: 0, y: 0, scale: 1 };

/**
 * A solid piece keeps the middle, and the others stand small beside it. With no solid one, all share the cell evenly.
 * @param {number} rank @param {number} count @param {boolean} isFirstSolid @returns {Stance}
 */
export function stanceOf(rank, count, isFirstSolid) {
  if (count === 1 || (isFirstSolid && rank === 0)) return ALONE;
  if (isFirstSolid) return { x: rank % 2 ? 20 : -20, y: 13 - 24 * Math.floor((rank - 1) / 2), scale: 0.55 };
  const columns = Math.ceil(Math.sqrt(count));
  const [rows, row, pitch] = [Math.ceil(count / columns), Math.floor(rank / columns), SIZE / columns];
  const inRow = Math.min(columns, count - row * columns);
  return {
    x: ((rank % columns) - (inRow - 1) / 2) * pitch,
    y: (row - (rows - 1) / 2) * pitch,
    scale: 1.25 / columns,
  };
}
