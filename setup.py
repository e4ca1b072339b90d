"""Hand the metadata in settings.ini to setuptools."""

from configparser import ConfigParser

from setuptools import setup

# With no default section, [extras] does not inherit the keys of [DEFAULT].
config = ConfigParser(default_section="")
config.read("settings.ini", encoding="utf-8")
settings = config["DEFAULT"]

setup(
    author=settings["author"],
    license_expression=settings["license"],
    keywords=settings["keywords"].split(),
    install_requires=settings["requirements"].split(),
    extras_require={name: value.split() for name, value in config["extras"].items()},
)
