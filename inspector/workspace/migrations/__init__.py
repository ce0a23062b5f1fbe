"""Alembic environment. Revision N takes a workspace to format N."""
