"""One highway episode under the shield."""
