"""A photo, a film or a report, judged on its own."""
