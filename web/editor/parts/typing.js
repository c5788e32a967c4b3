// Keys that were pressed for a field while earlier ones were still waiting for their turn.

/** The field that has the focus, if any. */
export function focusedField() {
  const focused = document.activeElement;
  return focused instanceof HTMLInputElement && focused.type !== "checkbox" ? focused : null;
}

/**
 * Whether a key changes the text of a field.
 * @param {KeyboardEvent} event
 */
export function isTyping({ key, ctrlKey, metaKey }) {
  return !ctrlKey && !metaKey && (key.length === 1 || key === "Backspace" || key === "Delete");
}

/**
 * Does what the browser would have done with such a key.
 * @param {HTMLInputElement} field
 * @param {string} key
 */
export function typeInto(field, key) {
  let start = field.selectionStart ?? 0;
  let end = field.selectionEnd ?? 0;
  if (start === end && key === "Backspace") start -= [...field.value.slice(0, start)].at(-1)?.length ?? 0;
  else if (start === end && key === "Delete") end += [...field.value.slice(end)].at(0)?.length ?? 0;
  field.setRangeText(key.length === 1 ? key : "", start, end, "end");
  field.dispatchEvent(new Event("input"));
}
