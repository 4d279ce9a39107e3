"""What every other package stands on: errors, files, languages, text, arrays and workers."""
