"""What is added from a page: videos to be judged, the sample match, photos of a deck, and a reader's recordings."""

from karuta.web.adding.jobs import Adding
from karuta.web.adding.orders import Order
from karuta.web.adding.routes import adding_routes

__all__ = ["Adding", "Order", "adding_routes"]
