// The state of a page, in one place. Input sets fields of it, and each part of the page watches those that it draws.

/** @template {object} State */
export class Store {
  #state;
  /** @type {{ fields: (keyof State)[], draw: (state: Readonly<State>) => void }[]} */
  #watchers = [];

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
  }

  /** @returns {Readonly<State>} */
  get state() {
    return this.#state;
  }

  /**
   * Sets some fields, and then calls their watchers in the order in which those were added.
   * @param {Partial<State>} changes
   */
  set(changes) {
    this.#state = { ...this.#state, ...changes };
    for (const { fields, draw } of this.#watchers) {
      if (fields.some((field) => field in changes)) draw(this.#state);
    }
  }

  /**
   * Calls `draw` whenever one of the `fields` is set, even to the value that it had.
   * @param {(keyof State)[]} fields
   * @param {(state: Readonly<State>) => void} draw
   */
  watch(fields, draw) {
    this.#watchers.push({ fields, draw });
  }
}
