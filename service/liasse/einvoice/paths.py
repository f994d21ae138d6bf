"""Where each syntax keeps each value, by local names. The first path that exists counts."""

from typing import NamedTuple


class Syntax(NamedTuple):
    values: dict[str, str]
    seller: str
    buyer: str
    party: dict[str, str]
    lines: str
    line: dict[str, str]
    adjustments: str
    adjustment: dict[str, str]
    taxes: str
    tax: dict[str, str]
    accounts: str
    notes: str
    enclosures: str


# ZUGFeRD 1 names the same things a little differently.
_CII = Syntax(
    values={
        "type": "ExchangedDocument/TypeCode HeaderExchangedDocument/TypeCode",
        "number": "ExchangedDocument/ID HeaderExchangedDocument/ID",
        "date": "*/IssueDateTime",
        "dueDate": "*/*/SpecifiedTradePaymentTerms/DueDateDateTime",
        "order": "*/*/BuyerOrderReferencedDocument/IssuerAssignedID",
        "corrects": "*/*/InvoiceReferencedDocument/IssuerAssignedID",
        "currency": "*/*/InvoiceCurrencyCode",
        "net": "*/*/*/TaxBasisTotalAmount",
        "tax": "*/*/*/TaxTotalAmount",
        "total": "*/*/*/GrandTotalAmount",
        "prepaid": "*/*/*/TotalPrepaidAmount",
        "due": "*/*/*/DuePayableAmount",
    },
    seller="*/*/SellerTradeParty",
    buyer="*/*/BuyerTradeParty",
    party={
        "name": "Name",
        "street": "PostalTradeAddress/LineOne",
        "street2": "PostalTradeAddress/LineTwo",
        "postcode": "PostalTradeAddress/PostcodeCode",
        "town": "PostalTradeAddress/CityName",
        "country": "PostalTradeAddress/CountryID",
        "registration": "SpecifiedLegalOrganization/ID",
        "vat": "SpecifiedTaxRegistration/ID[@schemeID='VA']",
    },
    lines="*/IncludedSupplyChainTradeLineItem",
    line={
        "description": "SpecifiedTradeProduct/Name SpecifiedTradeProduct/Description",
        "quantity": "*/BilledQuantity",
        "unitPrice": "*/NetPriceProductTradePrice/ChargeAmount",
        "taxRate": "*/ApplicableTradeTax/RateApplicablePercent"
        " */ApplicableTradeTax/ApplicablePercent",
        "amount": "*/*/LineTotalAmount",
    },
    adjustments="*/*/SpecifiedTradeAllowanceCharge",
    adjustment={"isCharge": "ChargeIndicator", "description": "Reason", "amount": "ActualAmount"},
    taxes="*/*/ApplicableTradeTax",
    tax={
        "rate": "RateApplicablePercent ApplicablePercent",
        "net": "BasisAmount",
        "tax": "CalculatedAmount",
    },
    accounts="*/*/*/PayeePartyCreditorFinancialAccount/IBANID",
    notes="*/IncludedNote/Content */*/SpecifiedTradePaymentTerms/Description",
    enclosures="*/*/AdditionalReferencedDocument/AttachmentBinaryObject",
)
_UBL = Syntax(
    values={
        "type": "InvoiceTypeCode CreditNoteTypeCode",
        "number": "ID",
        "date": "IssueDate",
        "dueDate": "DueDate PaymentMeans/PaymentDueDate",
        "order": "OrderReference/ID",
        "corrects": "BillingReference/InvoiceDocumentReference/ID",
        "currency": "DocumentCurrencyCode",
        "net": "LegalMonetaryTotal/TaxExclusiveAmount",
        "tax": "TaxTotal/TaxAmount",
        "total": "LegalMonetaryTotal/TaxInclusiveAmount",
        "prepaid": "LegalMonetaryTotal/PrepaidAmount",
        "due": "LegalMonetaryTotal/PayableAmount",
    },
    seller="AccountingSupplierParty/Party",
    buyer="AccountingCustomerParty/Party",
    party={
        "name": "*/RegistrationName PartyName",
        "street": "PostalAddress/StreetName",
        "street2": "PostalAddress/AdditionalStreetName",
        "postcode": "PostalAddress/PostalZone",
        "town": "PostalAddress/CityName",
        "country": "PostalAddress/Country/IdentificationCode",
        "registration": "PartyLegalEntity/CompanyID",
        "vat": "PartyTaxScheme/CompanyID",
    },
    lines="InvoiceLine CreditNoteLine",
    line={
        "description": "Item/Name Item/Description",
        "quantity": "InvoicedQuantity CreditedQuantity",
        "unitPrice": "Price/PriceAmount",
        "taxRate": "Item/ClassifiedTaxCategory/Percent",
        "amount": "LineExtensionAmount",
    },
    adjustments="AllowanceCharge",
    adjustment={
        "isCharge": "ChargeIndicator",
        "description": "AllowanceChargeReason",
        "amount": "Amount",
    },
    taxes="TaxTotal/TaxSubtotal",
    tax={"rate": "TaxCategory/Percent Percent", "net": "TaxableAmount", "tax": "TaxAmount"},
    accounts="PaymentMeans/PayeeFinancialAccount/ID",
    notes="Note PaymentTerms/Note",
    enclosures="AdditionalDocumentReference/Attachment/EmbeddedDocumentBinaryObject",
)
SYNTAXES = {
    "CrossIndustryInvoice": _CII,
    "CrossIndustryDocument": _CII,
    "Invoice": _UBL,
    "CreditNote": _UBL,
}
"""By the name of the invoice's element."""
