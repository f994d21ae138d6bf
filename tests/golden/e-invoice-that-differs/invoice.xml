<CrossIndustryInvoice xmlns="urn:example">
<ExchangedDocument><ID>F-2031-07</ID><TypeCode>380</TypeCode>
<IssueDateTime><DateTimeString>20250314</DateTimeString></IssueDateTime></ExchangedDocument>
<Transaction><Agreement><SellerTradeParty><Name>Quillard</Name></SellerTradeParty></Agreement>
<Settlement><Means><PayeePartyCreditorFinancialAccount><IBANID>FR76 9999 9000 0100 0000 0123 402</IBANID>
</PayeePartyCreditorFinancialAccount></Means>
<Summation><GrandTotalAmount>1900.00</GrandTotalAmount></Summation></Settlement></Transaction>
</CrossIndustryInvoice>