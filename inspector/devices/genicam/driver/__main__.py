from inspector.devices.genicam.driver.service import serve

serve()
