"""Guests, who play without signing up."""
