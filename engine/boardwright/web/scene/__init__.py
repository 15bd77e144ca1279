"""What one seat may see of a game, as JSON that the page draws. `static/table/types.js` has its
shape. All that changes in play is read through the seat's view."""

from boardwright.web.scene.painter import LogFeed, Painter, painter_of
from boardwright.web.scene.views import PUBLIC

__all__ = ["PUBLIC", "LogFeed", "Painter", "painter_of"]
