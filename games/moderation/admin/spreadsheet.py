"""The first release's import of `config.spreadsheet`."""

from config.spreadsheet import FORMULA_SIGNS as FORMULA_SIGNS, cell as cell, download as download
