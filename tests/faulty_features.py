"""Features that TLSimu lacks, as real GenApi nodes to add to its device description.

It starts as another program might leave it: automatic, off centre, and awaiting a burst trigger.
"""

import re


def _enumeration(name, entries, value):
    listed = "".join(
        f'<EnumEntry Name="{entry}"><Value>{number}</Value></EnumEntry>'
        for number, entry in enumerate(entries)
    )
    return f"""
        <Enumeration Name="{name}">{listed}<pValue>{name}Value</pValue></Enumeration>
        <Integer Name="{name}Value"><Value>{value}</Value></Integer>"""


def _axis(size, offset):
    return f"""
        <Integer Name="{offset}"><Value>16</Value><Min>0</Min><pMax>{offset}Max</pMax><Inc>2</Inc>
        </Integer>
        <IntSwissKnife Name="{offset}Max"><pVariable Name="S">{size}Reg</pVariable>
            <Formula>4096-S</Formula></IntSwissKnife>
        <IntSwissKnife Name="{size}Limit"><pVariable Name="O">{offset}</pVariable>
            <Formula>4096-O</Formula></IntSwissKnife>"""


_ADDED = f"""
    {_enumeration("ExposureAuto", ["Off", "Continuous"], 1)}
    {_enumeration("GainAuto", ["Off", "Continuous"], 1)}
    {_enumeration("TriggerSource", ["Line0", "Line1", "Software"], 0)}
    {_enumeration("TriggerSelector", ["FrameStart", "FrameBurstStart"], 1)}
    {_axis("Width", "OffsetX")}
    {_axis("Height", "OffsetY")}
    <Float Name="ExposureTime"><pIsLocked>ExposureAutoValue</pIsLocked>
        <Value>5000</Value><Min>20</Min><Max>2000000</Max><Inc>20</Inc></Float>
    <Float Name="Gain"><pIsLocked>GainAutoValue</pIsLocked>
        <pValue>GainKept</pValue><Min>0</Min><Max>24</Max></Float>
    <Converter Name="GainKept"><FormulaTo>FROM &gt; 20 ? 20 : FROM</FormulaTo>
        <FormulaFrom>TO</FormulaFrom><pValue>GainValue</pValue><Slope>Increasing</Slope></Converter>
    <Float Name="GainValue"><Value>1</Value><Min>0</Min><Max>24</Max></Float>
    <Integer Name="BurstMode"><Value>1</Value></Integer>
    <Integer Name="SelectedMode"><pIndex>TriggerSelectorValue</pIndex>
        <pValueIndexed Index="1">BurstMode</pValueIndexed>
        <pValueDefault>TriggerModeReg</pValueDefault></Integer>
"""


def extended(xml):
    """Its Gain takes up to 24 dB without complaint, but keeps no more than 20."""
    xml = re.sub(r'<Enumeration Name="TriggerSource".*?</Enumeration>', "", xml, flags=re.DOTALL)
    xml = xml.replace("<pValue>TriggerModeReg</pValue>", "<pValue>SelectedMode</pValue>")
    for size in ("Width", "Height"):
        xml = re.sub(
            rf"(<pValue>{size}Reg</pValue>\s*<Min>8</Min>\s*)<Max>4096</Max>",
            rf"\1<pMax>{size}Limit</pMax>",
            xml,
        )
    return xml.replace("</RegisterDescription>", f"{_ADDED}</RegisterDescription>")
