"""A team's lessons: how one is added and dropped, and which ones a change gets."""

from collections.abc import Sequence

from bot.errors import UserError
from bot.record.base import Record
from bot.record.lesson import Lesson

MAX_LESSONS = 100


class Book(Record):
    lessons: tuple[Lesson, ...] = ()  # those that were forgotten too, so that no id is given twice

    @property
    def kept(self) -> list[Lesson]:
        return [lesson for lesson in self.lessons if not lesson.forgotten_in]

    @property
    def next_id(self) -> str:
        return f"L{max((int(lesson.id[1:]) for lesson in self.lessons), default=0) + 1}"

    def taught_in(self, comment: int) -> Lesson | None:
        return next((lesson for lesson in self.lessons if lesson.comment == comment), None)

    def for_pull(self, number: int | None) -> Sequence[Lesson]:
        """Lists the lessons for a pull request. A lesson does not judge the one on which it was given."""
        return [lesson for lesson in self.kept if lesson.pull != number]


def remember(book: Book, lesson: Lesson) -> Book:
    """Adds a lesson under the next free id. Each command counts once."""
    if book.taught_in(lesson.comment):
        return book
    if same := next((one for one in book.kept if (one.text, one.paths) == (lesson.text, lesson.paths)), None):
        raise UserError("{id} says that already.", id=same.id)
    if len(book.kept) >= MAX_LESSONS:
        raise UserError(
            "There are {n} lessons, which is the most. Forget one, or move some into AGENTS.md.",
            n=MAX_LESSONS,
        )
    return Book(lessons=(*book.lessons, lesson.but(id=book.next_id)))


def forget(book: Book, id_: str, by: str, comment: int) -> Book:
    if any(lesson.id == id_ and lesson.forgotten_in == comment for lesson in book.lessons):
        return book
    if all(lesson.id != id_ for lesson in book.kept):
        raise UserError("There is no lesson {id}. /multimind lessons lists them.", id=id_)
    dropped = (
        one.but(forgotten_by=by, forgotten_in=comment) if one.id == id_ else one for one in book.lessons
    )
    return Book(lessons=tuple(dropped))
