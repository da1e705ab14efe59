"""One function for each thing a person does: who may, and what changes. Each takes a `Table` first."""
