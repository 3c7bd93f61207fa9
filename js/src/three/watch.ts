/** Shown the same list of values in each look, it tells whether any differs from last time. */
export class Watch {
  readonly #seen: unknown[] = [];
  #next = 0;
  #differs = true;

  see(value: unknown): void {
    if (!Object.is(this.#seen[this.#next], value)) {
      this.#seen[this.#next] = value;
      this.#differs = true;
    }
    this.#next++;
  }

  /** Ends a look. */
  changed(): boolean {
    const changed = this.#differs || this.#next !== this.#seen.length;
    if (changed) this.#seen.length = this.#next;
    this.#next = 0;
    this.#differs = false;
    return changed;
  }
}

/** The same for a matrix, which it keeps. */
export class MatrixWatch {
  readonly elements = [NaN, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

  changed(now: readonly number[]): boolean {
    const kept = this.elements;
    let i = 0;
    while (i < 16 && kept[i] === now[i]) i++;
    if (i === 16) return false;
    for (; i < 16; i++) kept[i] = now[i];
    return true;
  }
}
