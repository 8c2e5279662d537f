"""A personal assistant with no key and no LLM: python assistant.py "现在几点了？帮我安排明天上午十点开会" """

import os
import sys
from datetime import datetime
from pathlib import Path
from typing import Annotated

import httpx
from times import moment

from agent_app import ToolRefusal, build_agent, tool

SCHEDULE = Path(os.environ.get("SCHEDULE", "schedule.txt"))
PLACES = os.environ.get("PLACES_URL", "https://geocoding-api.open-meteo.com/v1/search")
FORECAST = os.environ.get("FORECAST_URL", "https://api.open-meteo.com/v1/forecast")
# Where each band of WMO weather codes ends.
SKIES = {1: ("clear", "晴"), 3: ("cloudy", "多云"), 48: ("fog", "雾"), 67: ("rain", "雨"), 77: ("snow", "雪")}
SKIES |= {82: ("showers", "阵雨"), 86: ("snow showers", "阵雪"), 99: ("thunderstorm", "雷雨")}


@tool(volatile=True)
def now() -> str:
    """The current date and time."""
    return f"{datetime.now():%Y-%m-%d %H:%M}"


@tool(side_effects=True)
def add_event(when: Annotated[str, "Such as 2027-05-01 14:00, tomorrow at 3 pm or 明天上午十点."], what: str) -> str:
    """Put an event in the schedule."""
    line = f"{moment(when, datetime.now()):%Y-%m-%d %H:%M} {' '.join(what.split())}"
    with SCHEDULE.open("a", encoding="utf-8") as file:
        file.write(f"{line}\n")
    return line


def schedule() -> list[str]:
    """The events in the schedule."""
    return sorted(SCHEDULE.read_text(encoding="utf-8").splitlines()) if SCHEDULE.exists() else []


@tool(timeout=20, retries=2)
def weather(city: str) -> dict[str, object]:
    """The current weather in a city, from Open-Meteo."""
    is_chinese = not city.isascii()
    search = {"name": city, "count": 1, "language": "zh" if is_chinese else "en"}
    places = httpx.get(PLACES, params=search).raise_for_status().json().get("results")
    if not places:
        raise ToolRefusal(f"找不到名叫“{city}”的城市。" if is_chinese else f"No city named {city} is known.")
    query = {name: places[0][name] for name in ("latitude", "longitude")} | {"current": "temperature_2m,weather_code"}
    current = httpx.get(FORECAST, params=query).raise_for_status().json()["current"]
    sky = next(names[is_chinese] for last, names in SKIES.items() if current["weather_code"] <= last)
    return {"city": places[0]["name"], "sky": sky, "celsius": current["temperature_2m"]}


if __name__ == "__main__":
    agent = build_agent(
        tools=["Calculator", now, add_event, schedule, weather],
        prompts=Path(__file__).with_name("prompts"),
        # Only what the user typed reaches this agent, and a line in their own file is easily undone.
        approve=lambda name, arguments: name == "add_event",
    )
    for question in sys.argv[1:]:
        print(agent.chat(question).answer)
