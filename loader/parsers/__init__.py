"""Bytes into rows or JSON values, whatever the rows may mean."""
