"""The measures of a finite class."""
