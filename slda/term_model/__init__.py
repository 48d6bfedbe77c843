"""The learned chance that a summary holds each term."""
