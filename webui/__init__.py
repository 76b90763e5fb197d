"""The dashboard: a Flask app and one WebSocket, served by uvicorn."""
