from config.engine.player.words import use_text
from config.schemas import Config

use_text(Config)  # as a command does, for the tests that come in below the command line
