"""python -m scripts.advice [CLAIM]..."""

import json
from pathlib import Path

import click

from scripts.advice import blunders, depths, foundations, room
from scripts.lists import out_option

EXPERIMENTS = {"depths": depths, "room": room, "foundations": foundations, "blunders": blunders}
DATA_VERSION = 1


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(EXPERIMENTS)))
@out_option("advice")
@click.option("--scale", type=click.FloatRange(min=0.01), default=1.0, help="A factor on every sample's size.")
@click.option("--plots-only", is_flag=True, help="Draw the data that are already there.")
def main(names: tuple[str, ...], out: Path, scale: float, plots_only: bool) -> None:
    """Run the named experiments, or all of them."""
    out.mkdir(parents=True, exist_ok=True)
    for name in names or EXPERIMENTS:
        experiment, path = EXPERIMENTS[name], out / f"{name}.json"
        if not plots_only:
            results = experiment.measure(round(scale * experiment.DEALS))
            path.write_text(json.dumps({"version": DATA_VERSION, "results": results}, indent=1) + "\n")
        experiment.plot(json.loads(path.read_text())["results"], out)


if __name__ == "__main__":
    main()
