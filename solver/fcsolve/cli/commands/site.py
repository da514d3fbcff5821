"""`fcsolve site`: the analysis board as a folder for any static host."""

import click

from fcsolve.cli import terminal


@click.command()
@click.argument("directory", metavar="DIR")
@click.option("--pyodide", metavar="FOLDER", help="The unpacked npm package of Pyodide (default: fetch it with npm).")
@click.option("--force", is_flag=True, help="Replace files even if fcsolve site did not write them.")
def site(directory: str, pyodide: str | None, force: bool) -> None:
    """Write the analysis board as a static web site.

    Any host can serve DIR, from any path. The solver runs in the visitor's browser, and works offline after one visit.
    Run it again to update the site; other files in DIR are left alone.
    """
    from fcsolve.web.site.files import FIXED_NAMES, site_files
    from fcsolve.web.site.folder import SiteFolder
    from fcsolve.web.site.pyodide import pyodide_files

    folder = SiteFolder(directory, force=force)
    folder.check(FIXED_NAMES)
    files = site_files(pyodide_files(pyodide), terminal.warn)
    folder.write(files)
    print(f"Wrote {len(files)} files, {sum(map(len, files.values())) / 1e6:.1f} MB, to {directory}. To try them:")
    print(f"python -m http.server --bind 127.0.0.1 --directory {terminal.quoted(directory)}")
