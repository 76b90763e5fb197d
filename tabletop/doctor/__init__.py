"""Examines this computer, and says what to change. It alters nothing."""
