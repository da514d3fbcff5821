"""The old name of web.saved.document."""

from fcsolve.web.saved.document import html_page as html_page
