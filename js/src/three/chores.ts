/** Work that only makes picks quicker, and so can wait. */
export interface Chore {
  /** Works for about a millisecond, and returns whether it is finished. It does not throw. */
  step(): boolean;
}

/** Milliseconds of work at a time, between frames. */
const SLICE = 3;

/** Milliseconds for which a thing must rest before it is worth any work. */
export const REST = 200;

export class Chores {
  readonly #due = new Map<Chore, number>();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #owed = 0;

  get pending(): boolean {
    return this.#due.size > 0;
  }

  /** Adds a chore, or puts it off. */
  add(chore: Chore, delay: number): void {
    if (!this.pending) this.#owed = 0;
    this.#due.set(chore, performance.now() + delay);
    this.#wakeIn(0);
  }

  cancel(chore: Chore): void {
    this.#due.delete(chore);
  }

  /**
   * A loop of picks may never let a timer run. So the time that picks take meanwhile is owed to the
   * chores, and later picks pay it, which costs at most as much again.
   */
  owe(milliseconds: number): void {
    this.#owed = Math.min(this.#owed + milliseconds, SLICE);
  }

  catchUp(): void {
    if (this.#owed >= SLICE) this.#work();
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#due.clear();
  }

  #wakeIn(delay: number): void {
    if (this.#timer !== undefined) return;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      const next = this.#work();
      if (this.pending) this.#wakeIn(Math.max(next - performance.now(), 0));
    }, delay);
    // Node would otherwise wait for it before exiting.
    (this.#timer as { unref?: () => void }).unref?.();
  }

  /** Returns when there is next something to do. */
  #work(): number {
    const start = performance.now();
    let next = Infinity;
    this.#owed = 0;
    for (const [chore, due] of this.#due) {
      if (due > start) {
        next = Math.min(next, due);
        continue;
      }
      for (let finished = false; !finished;) {
        finished = chore.step();
        if (finished) this.#due.delete(chore);
        if (performance.now() - start >= SLICE) return start;
      }
    }
    return next;
  }
}
