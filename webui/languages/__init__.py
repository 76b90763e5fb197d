"""The dashboard's languages: one gettext catalogue each, which of them a request gets, and keeping them up to date."""
