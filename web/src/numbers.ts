// Arithmetic that JavaScript's `Math` lacks.

/** Returns the number from `min` to `max` that is nearest to `value`. */
export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(value, max));
}
