"""Setting a camera up: choosing it, framing the table, checking the view, and a trial slap."""
