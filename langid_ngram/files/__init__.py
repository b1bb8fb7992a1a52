"""The one way in and out: places, compression, lines, records and safe writes."""
