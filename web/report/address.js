// The end of the report's address: `#2` is the third document, `#2/0` its first case, and anything else the summary.

/**
 * @param {number} documentNumber
 * @param {number} [caseNumber]
 */
export function addressOf(documentNumber, caseNumber) {
  return caseNumber === undefined ? `#${documentNumber}` : `#${documentNumber}/${caseNumber}`;
}

/** A part that is missing, or is no number, is NaN. */
export function readAddress() {
  const [documentPart, casePart] = location.hash.slice(1).split("/");
  return { documentNumber: Number.parseInt(documentPart, 10), caseNumber: Number.parseInt(casePart, 10) };
}
