"""Moved; this name goes once the scripts have switched."""

from fcsolve.survey.storing.directory import Store as Store
