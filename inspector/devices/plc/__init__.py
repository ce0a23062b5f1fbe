"""The Modbus TCP handshake with a PLC."""
