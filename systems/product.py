"""Tessera's own product. Its parts are given by name, so each command imports only what it uses."""

from ecs.product import Product

PRODUCT = Product(
    name="tessera",
    rules="systems.games:RULES",
    tables="config.schemas:Config",
    bots="headless.run.bots:BOTS",
    scenes="headless.run.bench:SCENES",
    screen="render.run.screen:RunScreen",
    menu="render.menu.main:MainMenu",
    profile="systems.profile:Profile",
    lab="headless.run.study:STUDY",
    benchmarks="headless.run.bench:BENCHMARKS",
    commands="headless.run.commands:COMMANDS",
    trace="headless.run.trace:RunTracer",
    scenarios="systems.scenarios:SCENARIOS",
    review="systems.review:review",
    player_folder=".",
)
