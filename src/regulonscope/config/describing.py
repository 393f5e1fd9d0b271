"""The schema in words: a commented config file, and the reference in config/README.md."""

import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

import yaml
from pydantic.fields import FieldInfo

from regulonscope.config.schema import Config
from regulonscope.config.section import Section, subsection

_WIDTH = 100
_BOUNDS = {"minimum": "≥", "exclusiveMinimum": ">", "maximum": "≤", "exclusiveMaximum": "<"}
_TYPES = {
    "array": "one or a list",
    "boolean": "true or false",
    "integer": "whole number",
    "number": "number",
    "string": "text",
}

_TEMPLATE_HEAD = """\
# A config for `regulonscope run`. Paths are relative to this file.
# To change a default, remove the "# " before its key.
"""

_REFERENCE_HEAD = """\
# Config reference

<!-- Generated from the schema by `make docs`. -->

`regulonscope init` writes a config with all these keys. It needs `genomes` and `reference`, or
[ready `promoters`](../docs/own-inputs.md).

```yaml
genomes: my_genomes/
reference: escherichia_coli_K12
gene_sets: [up.txt, clusters.gmt]
regions:
  max_length: 300
```

- A path is relative to the file that holds it; one given by `--config`, to the run's folder.
- Of several config files the later wins, key by key, and `--config` wins over all.
- A key with no value takes its default. An unknown or repeated key stops the run.
- `config.yaml` in this folder runs the bundled example. No other config inherits from it.
"""


def config_template(values: Mapping[str, Any]) -> str:
    """A config that sets these top-level `values` and shows every other key's default."""
    parts = [_TEMPLATE_HEAD]
    for key, field in Config.model_fields.items():
        lines = [_comment(field, "")]
        if section := subsection(Config, key):
            lines.append(f"{key}:")
            for name, inner in section.model_fields.items():
                lines += [_comment(inner, "  "), f"  # {name}: {_default(inner)}".rstrip()]
        elif key in values:
            lines.append(_dump({key: values[key]}))
        else:
            lines.append(f"# {key}: {_default(field)}".rstrip())
        parts.append("\n".join(lines) + "\n")
    return "\n".join(parts)


def config_reference() -> str:
    parts = [_REFERENCE_HEAD, "## Top level\n", _table(Config)]
    for key, field in Config.model_fields.items():
        if section := subsection(Config, key):
            parts += [f"## `{key}`\n\n{field.description}\n", _table(section)]
    return "\n".join(parts)


def _comment(field: FieldInfo, indent: str) -> str:
    prefix = f"{indent}## "
    return textwrap.fill(
        field.description or "", _WIDTH, initial_indent=prefix, subsequent_indent=prefix
    )


def _default(field: FieldInfo) -> str:
    """Empty where there is none, or where it depends on the machine."""
    if field.is_required() or field.default_factory or field.default is None:
        return ""
    return _dump(field.default, flow=True).removesuffix("\n...")


def _dump(value: object, flow: bool = False) -> str:
    text = yaml.safe_dump(value, default_flow_style=flow, allow_unicode=True, width=float("inf"))
    return text.rstrip("\n")


def _table(model: type[Section]) -> str:
    properties = model.model_json_schema()["properties"]
    rows = ["| key | default | values | meaning |", "|---|---|---|---|"]
    for key, field in model.model_fields.items():
        if not subsection(model, key):
            default = f"`{_default(field)}`" if _default(field) else ""
            values = "; or ".join(_allowed(properties[key]))
            rows.append(f"| `{key}` | {default} | {values} | {field.description} |")
    return "\n".join(rows) + "\n"


def _allowed(schema: Mapping[str, Any]) -> Iterator[str]:
    for option in schema.get("anyOf", [schema]):
        if choices := option.get("enum") or ([option["const"]] if "const" in option else []):
            yield ", ".join(f"`{choice}`" for choice in choices)
        elif option.get("format") == "path":
            yield "a path"
        elif option["type"] != "null":
            bounds = [
                f"{sign} {option[name]:g}" for name, sign in _BOUNDS.items() if name in option
            ]
            yield ", ".join([_TYPES[option["type"]], *bounds])


if __name__ == "__main__":
    print(config_reference(), end="")
