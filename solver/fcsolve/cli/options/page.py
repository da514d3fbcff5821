"""`--html FILE`, for the commands that can show their answer on a page. The writer is imported only if asked for."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

import click

from fcsolve.cli import terminal
from fcsolve.cli.options.common import Start, combined
from fcsolve.game.errors import InputError

if TYPE_CHECKING:
    from fcsolve import Profile, Result, Review


class PageFile(NamedTuple):
    """Where the page goes. With `path` None, none was asked for."""

    path: str | None

    def check(self, *inputs: str | None) -> None:
        """Refuse, before the search, a file that cannot be written or that is one of `inputs`."""
        if self.path is None:
            return
        from fcsolve.saving import check_writable

        if self.path.startswith("-"):
            raise InputError(f"--html needs the name of a file, not {self.path}")
        check_writable(self.path, *inputs)

    @contextmanager
    def saving(self, answer: "Result | Review | Profile", start: Start) -> Iterator[None]:
        """Wrap the printing of `answer`, so that neither a closed pipe nor a full disk loses both it and the page."""
        try:
            yield
        finally:
            if self.path is not None:
                from fcsolve.saving import write_text
                from fcsolve.web.saved.document import html_page

                write_text(self.path, html_page(answer, title=_title(start)))
                terminal.warn(f"wrote {self.path}")


def _title(start: Start) -> str | None:
    """A file's folders are left out: pages get passed on."""
    if start.deal is not None:
        return f"Deal {start.deal}"
    return None if start.path in (None, "-") else os.path.basename(start.path)


html_option = combined(
    "page",
    lambda html: PageFile(html),
    html=click.option("--html", metavar="FILE", help="Also write a web page that shows the game on a card table."),
)
