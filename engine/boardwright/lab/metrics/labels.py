"""What the measures are called."""

PER_GAME = {
    "turns": "length in turns",
    "decisions": "length in decisions",
    "score": "mean score",
    "winning_score": "winning score",
    "margin": "winning margin",
    "ties": "rate of shared wins",
    "tiebreaks": "rate of wins on a tie-break",
}
TABLE_WINS = "table_wins"  # how often any player wins
_ORDINALS = "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"


def ordinal(place: int) -> str:
    """Counting from 0."""
    if place < len(_ORDINALS):
        return _ORDINALS[place]
    return f"{place + 1}{ {21: 'st', 22: 'nd', 23: 'rd'}.get(place + 1, 'th') }"
