"""Text that reaches users from elsewhere. It is listed here only so that it is translated."""

from referee.messages import Message

# What the system and FFmpeg say most often.
CAUSES = (
    Message("No such file or directory"),
    Message("Permission denied"),
    Message("No space left on device"),
    Message("Read-only file system"),
    Message("Is a directory"),
    Message("Not a directory"),
    Message("File name too long"),
    Message("Input/output error"),
    Message("Invalid data found when processing input"),
)

# What Pydantic says most often.
PROBLEMS = (
    Message("it should be a valid number"),
    Message("it should be a valid integer"),
    Message("it should be a valid integer, got a number with a fractional part"),
    Message("it should be a valid boolean"),
    Message("it should be a valid string"),
    Message("it should be a valid tuple"),
)

# The values of parameters that are words.
VALUES = (
    Message("left"), Message("right"), Message("caution"), Message("warning"), Message("expulsion"),
    Message("poem"), Message("taker"), Message("faults"), Message("sends"),
)  # fmt: skip
