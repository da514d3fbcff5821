"""survey.json: the rules and deals of a stored survey."""

import json
import os
from dataclasses import dataclass, replace
from pathlib import Path

from fcsolve.formats.files import read_text
from fcsolve.game.deals import LAST_DEAL
from fcsolve.game.errors import InputError
from fcsolve.game.rules import Rules
from fcsolve.saving import write_text
from fcsolve.survey.sources import Identity, Source, describe

FILE_NAME = "survey.json"
FORMAT = "fcsolve-survey"
VERSION = 1


@dataclass(frozen=True)
class Manifest:
    """`spans` are the places in the source that any run has asked for: ascending, and apart."""

    rule_sets: tuple[Rules, ...]
    source: Identity
    spans: tuple[range, ...]

    @property
    def title(self) -> str:
        return describe(self.source, self.spans)

    def extended(self, places: range) -> "Manifest":
        apart = [span for span in self.spans if span.stop < places.start or places.stop < span.start]
        joined = [places, *(span for span in self.spans if span not in apart)]
        merged = range(min(span.start for span in joined), max(span.stop for span in joined))
        return replace(self, spans=tuple(sorted([*apart, merged], key=lambda span: span.start)))

    def check_fits(self, rule_sets: tuple[Rules, ...], source: Source, folder: Path) -> None:
        if set(rule_sets) != set(self.rule_sets):
            titles = "; ".join(rules.title for rules in self.rule_sets)
            raise InputError(f"{folder} holds a survey with other rules ({titles}); use those, or another directory")
        if source.identity != self.source:
            raise InputError(f"{folder} holds a survey of other deals ({self.title}); use those, or another directory")


def write_manifest(folder: Path, manifest: Manifest) -> None:
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "rules": [vars(rules) for rules in manifest.rule_sets],
        "source": manifest.source,
        "spans": [[span[0], span[-1]] for span in manifest.spans],
    }
    write_text(folder / FILE_NAME, json.dumps(fields, indent=2) + "\n")


def read_manifest(folder: Path) -> Manifest:
    path = folder / FILE_NAME
    if not os.path.isfile(path):
        raise InputError(f"{folder} is not a stored survey: there is no {path}")
    try:
        fields = json.loads(read_text(path))
        if fields["format"] == FORMAT and fields["version"] == VERSION:
            spans = tuple(range(first, last + 1) for first, last in fields["spans"])
            manifest = Manifest(tuple(Rules(**rules) for rules in fields["rules"]), dict(fields["source"]), spans)
            if manifest.rule_sets and manifest.title and min(map(len, spans)) > 0 < spans[0][0] <= LAST_DEAL:
                return manifest
        is_newer = fields["format"] == FORMAT and fields["version"] > VERSION
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
        is_newer = False
    if is_newer:
        raise InputError(f"{folder} is in version {fields['version']} of the format, which needs a newer fcsolve")
    raise InputError(f"{path} is damaged or not fcsolve's; without it, the survey's command makes it anew")
