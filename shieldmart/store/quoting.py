"""A user's text, as DuckDB takes it for text."""


def literal(text: object) -> str:
    return "null" if text is None else "'" + str(text).replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
