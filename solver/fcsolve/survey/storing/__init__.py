"""What a survey leaves on disk. The formats are in docs/surveys.md."""

MANIFEST = "survey.json"
