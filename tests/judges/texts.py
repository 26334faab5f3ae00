"""A small file of texts, and the command that puts it to judges."""

from tests.support.cli import write_lines

QUESTION = "Is this rude?"


def judging(folder, count=4, *, name="texts"):
    rows = [{"id": f"t{n}", "text": f"text {n}", "bad": n % 2 == 1} for n in range(count)]
    file = write_lines(folder / f"{name}.jsonl", rows)
    return ["judge", file, "--name", name, "--id", "id", "--text", "text", "--question", QUESTION]


def number_in(request):
    text = request["state"]["text"] if "state" in request else request["messages"][0]["content"]
    return int(text.partition("text ")[2].partition('"')[0])


def at(server, spec="jev"):
    return ["--judge", spec, "--base-url", f"{server.url}/v1"]


def answers(home):
    return [row["p"] for row in home.records("predictions")]
