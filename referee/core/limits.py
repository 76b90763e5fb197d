"""The most that tableref takes in. Each is far above real use, and `docs/dev/limits.md` says what happens beyond it."""

PHOTO_MEGAPIXELS = 110  # above a 108 MP phone
VIDEO_MEGAPIXELS = 36  # above 8K
PHONE_MEGAPIXELS = 9.5  # above 4K
CARDS_IN_VIEW = 1000
RACES_IN_FILM = 30

DECK_PICTURES = 2000
DECK_MB = 64
EXPORT_MB = 32  # a 5,000-move game takes 2, and a child's hundred thousand answers 20
ALL_GAMES_MB = 200  # unpacked
REPORT_MB = 200
SETTINGS_MB = 2

ASKED_FILE_MB = 1000  # a minute of a phone's 4K film takes up to 800
UPLOAD_MB = 64
GUEST_REQUEST_MB = 16
GUEST_REQUESTS_A_SECOND = 200  # a phone that films makes 30
FRAMES_IN_REQUEST = 30
JSON_BYTES = 100_000
MESSAGE_BYTES = 1024
MESSAGES_A_SECOND = 500  # a page sends one for each frame that it draws
CONNECTIONS = 300
GUESTS = 30
CHILDREN = 200
