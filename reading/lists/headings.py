"""What the headings of a reads file say that each column holds."""

import re

TIME = re.compile(
    r"(?:onset|start|reading|read|video|elapsed)?(?:time|timestamp|timecode|onset|start|t|at|seconds?|secs?|s)"
    r"(?:in)?(?:s|secs?|seconds?|(?P<ms>ms|msec|milliseconds)|h*m+ss)?|when|elapsed"
    r"|(?:開始|経過|再生|読み(?:始め)?|動画の?|开始)?(?:時刻|時間|タイム(?:スタンプ|コード)?|秒数?|开始|開始|时间戳?|时刻)"
    r"(?:秒|s|分秒|(?P<milli>ミリ秒|ms))?|読み始め"
)
POEM = re.compile(
    r"(?:poems?|cards?|waka|uta|fuda)(?:number|no|id|name|read)?|kimariji|opening(?:words)?|upperverse"
    r"|(?:読まれた)?(?:歌|和歌|札|読み?札|出札|うた|诗|和歌)の?(?:番号?|no|名|编号)?|決ま?り字|きまりじ|上の句|初句|読み"
)
# These head a poem's number as often as a row's.
NUMBER = re.compile(r"no|number|num|id|番号|编号")
COUNTER = re.compile(r"(?:round|order|row|index)(?:no|number)?|n|順番?|読み?順|枚目|回|回合|序号")
# Neither a poem nor the time of one, whatever numbers stand under them.
OTHER = re.compile(
    r"(?:cards?)?(?:left|remaining)|scores?|points?|count|faults?|player|taker|winner|side|memo|notes?|comments?|frames?"
    r"|(?:reaction|response|duration|length|gap|interval|end|stop|finish)\w*"
    r"|残り\w*|枚数|得点|点数|お手つき|選手|取り?手|勝者|メモ|備考|フレーム|(?:反応|終了|間隔|長さ)\w*|得分|分数|剩余\w*|备注"
)


def bare(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell.casefold())


def says(cell: str, *kinds: re.Pattern[str]) -> bool:
    words = bare(cell)
    return any(kind.fullmatch(words) for kind in kinds)


def in_milliseconds(cell: str) -> bool:
    heading = TIME.fullmatch(bare(cell))
    return bool(heading and (heading["ms"] or heading["milli"]))
