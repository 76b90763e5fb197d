"""The dashboard: a Flask app and its WebSockets, served by uvicorn."""
