"""What to do about a card that cannot be read. Plain strings are for the terminal, after "the card is" or "it"."""

from referee.core.messages import Message
from referee.observation.layout import Doubt

ADVICE = {
    Doubt.SMALL: "too small to read: move the camera closer",
    Doubt.BLURRED: "too blurred to read: steady the camera, or add light",
    Doubt.GLARE: "lost in glare: move the lamp or the card",
    Doubt.COVERED: "too hidden to read: bring it fully into view",
}
CARD_ADVICE = {
    Doubt.SMALL: Message("A card is small in the picture: move the camera closer."),
    Doubt.BLURRED: Message("A card is blurred: steady the camera, or add light."),
    Doubt.GLARE: Message("A card has glare on it: move the lamp or the card."),
    Doubt.COVERED: Message("A card is partly hidden: bring it fully into view."),
    Doubt.SHADOW: Message("A card has a shadow or something else across it: even out the light."),
    Doubt.EDGES: Message("A card has unclear edges: lay the cards apart, on a darker cloth."),
    Doubt.BACK: Message("A card looks like a back: turn it face up, or read its figure."),
}
CAMOUFLAGE_ADVICE = Message(
    "Some cards may be missed, since they are hard to tell from the table. Lay a plain cloth under them."
)
MEASURING_ADVICE = {
    Doubt.SMALL: "is small in the picture: move the camera closer",
    Doubt.BLURRED: "is blurred: steady the camera, or add light",
    Doubt.GLARE: "has glare on it: move the lamp or the card",
    Doubt.COVERED: "is partly hidden: bring it fully into view",
    Doubt.SHADOW: "has a shadow or something else across it: even out the light",
    Doubt.EDGES: "has unclear edges: lay the cards apart, on a darker cloth",
    Doubt.BACK: "looks like a back: turn it face up, or read its figure",
}
