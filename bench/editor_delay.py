"""Times the editor from a key to the paint that shows its effect, on one page of text, a book and 500 documents.

The clock starts at the key event's own time stamp. It stops after the first frame that is rendered once the page's
queue is empty, which for an edit is after the server has stored it and has suggested the next mention's entities.
"""

import random
import statistics
from collections.abc import Callable
from functools import partial
from pathlib import Path

from browsing import Editor, Opener, Record, write_jsonl

PAGE_WORDS = 400
DOCUMENT_COUNT = 500
REPEATS = 30
SLIP_RATE = 0.05

# A timer that is set during a frame fires when that frame has been rendered.
_START_CLOCK = """(async () => {
  window.delays = [];
  async function time(event) {
    await new Promise((done) => setTimeout(done));
    await later(() => {});
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    window.delays.push(performance.now() - event.timeStamp);
  }
  addEventListener("keydown", time, true);
})()"""


def report(records: list[Record], open_editor: Opener, is_adjudicating: bool = False) -> None:
    write = write_annotators if is_adjudicating else write_alone
    actions = ADJUDICATING_ACTIONS if is_adjudicating else ACTIONS
    copies = (records * DOCUMENT_COUNT)[:DOCUMENT_COUNT]
    inputs = {
        "page": [first_words(records[0], PAGE_WORDS)],
        "book": [joined(records)],
        f"{DOCUMENT_COUNT} documents": [{**record, "doc_key": f"d{number}"} for number, record in enumerate(copies)],
    }
    medians: dict[str, float] = {}
    print("| Input | Action | Median, ms | Slowest, ms | Median over the page's |\n|:--|:--|--:|--:|--:|")
    for name, documents in inputs.items():
        with open_editor(partial(write, documents)) as editor:
            editor.ask(_START_CLOCK)
            for action, run in actions.items():
                delays = [run(editor, repeat) for repeat in range(REPEATS)]
                median = statistics.median(delays)
                ratio = median / medians.setdefault(action, median)
                print(f"| {name} | {action} | {median:.0f} | {max(delays):.0f} | {ratio:.1f} |")


def write_alone(records: list[Record], folder: Path) -> list[Path]:
    return [write_jsonl(records, folder)]


def write_annotators(records: list[Record], folder: Path) -> list[Path]:
    """Three who each leave out or move one mention in twenty."""
    paths = []
    for name in "abc":
        rng = random.Random(name)
        (folder / name).mkdir()
        slipped = [{**record, "clusters": with_slips(record["clusters"], rng)} for record in records]
        paths.append(write_jsonl(slipped, folder / name).parent)
    return paths


def with_slips(clusters: list[list[list[int]]], rng: random.Random) -> list[list[list[int]]]:
    slipped: list[list[list[int]]] = [[] for _ in clusters]
    for entity, spans in enumerate(clusters):
        for span in spans:
            chance = rng.random()
            if chance > SLIP_RATE:
                slipped[entity].append(span)
            elif chance > SLIP_RATE / 2:
                slipped[entity - 1].append(span)
    return [spans for spans in slipped if spans]


def first_words(record: Record, count: int) -> Record:
    sentences: list[list[str]] = []
    while sum(map(len, sentences)) < count and len(sentences) < len(record["sentences"]):
        sentences.append(record["sentences"][len(sentences)])
    end = sum(map(len, sentences))
    clusters = [[span for span in cluster if span[1] < end] for cluster in record["clusters"]]
    return {"doc_key": "page", "sentences": sentences, "clusters": [cluster for cluster in clusters if cluster]}


def joined(records: list[Record]) -> Record:
    book: Record = {"doc_key": "book", "sentences": [], "clusters": []}
    offset = 0
    for record in records:
        book["sentences"] += record["sentences"]
        book["clusters"] += [[[first + offset, last + offset] for first, last in spans] for spans in record["clusters"]]
        offset += sum(map(len, record["sentences"]))
    return book


def timed(editor: Editor, key: str) -> float:
    """The page is left alone meanwhile, so that asking it does not delay it."""
    editor.page.wait_for_timeout(40)
    editor.ask("(window.delays = [], null)")
    editor.page.keyboard.press(key)
    editor.page.wait_for_timeout(120)
    editor.page.wait_for_function("() => window.delays.length > 0")
    delay: float = editor.ask("window.delays[0]")
    return delay


def select_a_mention(editor: Editor, repeat: int) -> None:
    """The repeats are spread over the second half of the text."""
    passage = """state.annotation.inOrder[Math.floor(state.annotation.inOrder.length * argument)].passage"""
    editor.ask(f"import('#editor/actions/selecting.js').then(({{ goTo }}) => goTo({passage}))", 0.5 + repeat / 64)
    editor.settle()


def suggestion(editor: Editor, repeat: int) -> float:
    select_a_mention(editor, repeat)
    return timed(editor, "ArrowDown")


def edit(editor: Editor, repeat: int) -> float:
    """Adds a mention, and goes on to the next proposal."""
    select_a_mention(editor, repeat)
    editor.press("Delete")
    return timed(editor, "Enter")


def undo(editor: Editor, _repeat: int) -> float:
    return timed(editor, "u")


def chooser(editor: Editor, repeat: int) -> float:
    """The slower of opening it and typing its first letter."""
    select_a_mention(editor, repeat)
    delays = [timed(editor, "e"), timed(editor, "m")]
    editor.press("Escape")
    return max(delays)


def search(editor: Editor, repeat: int) -> float:
    """The last letter of a common word."""
    word = ["the", "she", "a", "and", "man"][repeat % 5]
    editor.press("Control+f")
    editor.press("Backspace")
    editor.type(word[:-1])
    return timed(editor, word[-1])


ACTIONS: dict[str, Callable[[Editor, int], float]] = {
    "suggestion": suggestion,
    "edit": edit,
    "undo": undo,
    "entity chooser": chooser,
    "search": search,
}


def next_item(editor: Editor, _repeat: int) -> float:
    return timed(editor, "Space")


def answer(editor: Editor, _repeat: int) -> float:
    """It is taken back, so that a page of text has enough items."""
    delay = timed(editor, "2")
    editor.press("u Space")
    return delay


ADJUDICATING_ACTIONS: dict[str, Callable[[Editor, int], float]] = {"next item": next_item, "answer": answer}
