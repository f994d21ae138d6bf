"""What a program can depend on, listed so that two releases can be compared."""

import argparse
import csv
import io

import openpyxl

from liasse.cli.arguments import build_parser


def commands():
    """Each command's flags and positional arguments, with their choices."""
    [subcommands] = (
        action.choices
        for action in build_parser()._actions
        if isinstance(action, argparse._SubParsersAction)
    )
    return {
        name: [
            f"{flag} {choice}".strip()
            for action in parser._actions
            for flag in action.option_strings or [action.dest]
            for choice in action.choices or [""]
        ]
        for name, parser in subcommands.items()
    }


def export_columns(server):
    """The headings of every sheet of the folder `demo`, in each language."""
    columns = {}
    for lang in ("fr", "en"):
        path = f"/api/folders/demo/export.{{}}?lang={lang}&style=international"
        book = openpyxl.load_workbook(io.BytesIO(server.http.get(path.format("xlsx")).content))
        columns |= {f"{lang} {sheet.title}": list(next(sheet.values)) for sheet in book}
        columns[f"{lang} csv"] = next(csv.reader(server.http.get(path.format("csv")).iter_lines()))
    return columns


def promises(openapi):
    """A line for each route, parameter, status, media type, key, type and enum value."""
    found = set()
    for path, methods in openapi["paths"].items():
        for method, operation in methods.items():
            route = f"{method.upper()} {path}"
            found.add(f"{route} is {operation['operationId']}")
            for each in operation["parameters"]:
                found |= _of_schema(openapi, each["schema"], f"{route} ?{each['name']}")
            bodies = {"takes": operation.get("requestBody", {}), **operation["responses"]}
            for status, body in bodies.items():
                found |= {f"{route} {status}"} if body else set()
                for media_type, content in body.get("content", {}).items():
                    where = f"{route} {status} {media_type} "
                    found |= _of_schema(openapi, content.get("schema", {}), where)
    return found


def _of_schema(openapi, schema, where):
    if "$ref" in schema:
        schema = openapi["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    values = [schema["const"]] if "const" in schema else schema.get("enum", [])
    found = {where, *(f"{where} = {value}" for value in values)}
    if "type" in schema and "const" not in schema:
        found.add(f"{where}: {schema['type']}")
    if isinstance(schema.get("const"), str):
        found.add(f"{where}: string")
    for alternative in [*schema.get("anyOf", []), *schema.get("oneOf", [])]:
        found |= _of_schema(openapi, alternative, where)
    for item in [*schema.get("prefixItems", []), *filter(None, [schema.get("items")])]:
        found |= _of_schema(openapi, item, f"{where}[]")
    for key, value in schema.get("properties", {}).items():
        found |= _of_schema(openapi, value, f"{where}.{key}")
    return found
