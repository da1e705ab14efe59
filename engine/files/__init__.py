"""Files that people import and export. A file is read whole, or refused with the line or field at fault."""
