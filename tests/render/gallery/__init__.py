"""The window in which every screen is drawn. `python -m tests.render.gallery` draws them.

It is opened here, since arcade may be imported only once `open_window` has looked for a display.
"""

from config.engine.player.settings import SETTINGS
from config.schemas import Config
from render.engine.launch import open_window
from systems.product import PRODUCT

SHIPPED = Config.load()
window = open_window(PRODUCT, on_screen=False)
SETTINGS.reset()
