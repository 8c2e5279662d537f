"""Read "明天上午十点" or "tomorrow at 3 pm"."""

import contextlib
import re
from datetime import datetime, timedelta

from agent_app import ToolRefusal

DAYS = {"today": 0, "今天": 0, "tomorrow": 1, "明天": 1, "后天": 2}
HOURS = {
    word: hour
    for hour, word in enumerate(["一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二"], 1)
} | {"两": 2}
TIME = re.compile(
    rf"({'|'.join(DAYS)})(?: at )?(上午|早上|下午|晚上)?(\d\d?|{'|'.join(HOURS)})(?:[:点](\d\d|半)?分?)? ?([ap]m)?"
)


def moment(text: str, now: datetime) -> datetime:
    with contextlib.suppress(ValueError):
        if not (match := TIME.fullmatch(text.lower())):
            return datetime.fromisoformat(text)
        day, part, hour, minute, half = match.groups()
        hour = HOURS.get(hour) or int(hour)
        if (part or half) and hour <= 12:
            hour = 24 if (part, hour) == ("晚上", 12) else hour % 12 + 12 * (part in ("下午", "晚上") or half == "pm")
        start = now.replace(hour=hour % 24 if hour == 24 else hour, minute=30 if minute == "半" else int(minute or 0))
        return start + timedelta(days=DAYS[day] + hour // 24)
    raise ToolRefusal(f"{text} is no time that can be read.")
