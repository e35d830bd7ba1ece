"""The people aboard, and which of their skills does which job."""
